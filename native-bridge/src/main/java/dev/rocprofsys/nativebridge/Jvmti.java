package dev.rocprofsys.nativebridge;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Map;

/** The few functions of the JVM Tool Interface that decide which methods have ids, on some agent's environment. */
public final class Jvmti {
    // The positions in the function table, as the specification numbers them.
    private static final int SET_EVENT_NOTIFICATION_MODE = 2;
    private static final int DEALLOCATE = 47;
    private static final int GET_CLASS_METHODS = 52;
    private static final int GET_STACK_TRACE = 104;

    private static final int DISABLE = 0;
    private static final int CLASS_PREPARE = 56;
    private static final int MAX_FRAMES = 512;
    private static final int FRAME_BYTES = 16;

    private final Map<String, Boolean> passObjects = Map.of(Library.OPTION_ALLOW_OBJECTS, true);
    private final Pointer environment;

    /** @param variable the address of a {@code jvmtiEnv*} */
    public Jvmti(long variable) throws NativeException {
        Jna.start();
        environment = new Pointer(variable).getPointer(0);
    }

    public void ignoreNewClasses() throws NativeException {
        int error = call(SET_EVENT_NOTIFICATION_MODE, environment, DISABLE, CLASS_PREPARE, new Pointer(0));
        if (error != 0) {
            throw new NativeException("SetEventNotificationMode gave the error " + error);
        }
    }

    /** Returns false if the class is not linked yet. */
    public boolean makeMethodIds(Class<?> type) {
        long[] methods = new long[1];
        return call(GET_CLASS_METHODS, environment, type, new int[1], methods) == 0
                && call(DEALLOCATE, environment, new Pointer(methods[0])) == 0;
    }

    /** Only the methods that are on the thread's stack now get ids. */
    public void makeMethodIds(Thread thread) {
        call(GET_STACK_TRACE, environment, thread, 0, MAX_FRAMES, new byte[MAX_FRAMES * FRAME_BYTES], new int[1]);
    }

    private int call(int position, Object... arguments) {
        Pointer function = environment.getPointer(0).getPointer((position - 1L) * Native.POINTER_SIZE);
        return (Integer) Function.getFunction(function).invoke(int.class, arguments, passObjects);
    }
}
