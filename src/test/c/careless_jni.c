/* JNI code that calls a runtime in the states in which JNI forbids a call into Java. */
#include <jni.h>
#include <unistd.h>

typedef void (*runtime_call)(const char *message);

/* The pause lets another thread fill the heap, and then wait for the collection that the array holds up. */
JNIEXPORT void JNICALL Java_dev_rocprofsys_e2e_CallbackSafetyIT_00024Careless_callHoldingArray(JNIEnv *env, jclass type,
                                                                                               jarray array,
                                                                                               jlong function) {
    void *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    usleep(500000);
    ((runtime_call)function)("held");
    (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
}

JNIEXPORT void JNICALL Java_dev_rocprofsys_e2e_CallbackSafetyIT_00024Careless_callAfterThrowing(JNIEnv *env, jclass type,
                                                                                                jlong function) {
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), "thrown in C");
    ((runtime_call)function)("thrown");
}
