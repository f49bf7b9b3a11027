package dev.rocprofsys.agent.operation;

import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.table.WeakIdentityMap;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tests of any engine of the JUnit Platform, the classes around them, and Jupiter's fixtures. */
public final class Tests {
    private static final Getter IS_TEST = new Getter("isTest");
    private static final Getter SOURCE = new Getter("getSource");
    private static final Getter PARENT = new Getter("getParent");
    private static final Getter DISPLAY_NAME = new Getter("getDisplayName");
    private static final Getter CLASS_NAME = new Getter("getClassName");
    private static final Getter METHOD_NAME = new Getter("getMethodName");
    private static final Getter STATUS = new Getter("getStatus");
    private static final Getter EXECUTABLE = new Getter("getExecutable");

    private record Running(Recorder recorder, int slice) {}

    private final Threads threads;
    private final WeakIdentityMap<Running> byDescriptor = new WeakIdentityMap<>();

    public Tests(Threads threads) {
        this.threads = threads;
    }

    public void begin(Object descriptor) {
        ThreadState self = threads.buffers().records(Categories.JUNIT) ? threads.current() : null;
        Object source = valueOf(SOURCE.of(descriptor));
        boolean isTest = Boolean.TRUE.equals(IS_TEST.of(descriptor));
        boolean isClass = source != null && CLASS_NAME.appliesTo(source) && !METHOD_NAME.appliesTo(source);
        if (self != null && (isTest || isClass)) {
            int slice = isTest
                    ? open(self, EventNames.TEST_PREFIX, nameOfTest(descriptor))
                    : open(self, EventNames.SUITE_PREFIX, CodeName.ofClass(CLASS_NAME.textOf(source)));
            byDescriptor.putIfAbsent(descriptor, new Running(self.recorder, slice));
        }
    }

    public void end(Object descriptor, Object result) {
        Running test = byDescriptor.remove(descriptor);
        if (test != null && test.recorder == threads.currentRecorder()) {
            String status = String.valueOf(STATUS.of(result)).toLowerCase(Locale.ROOT);
            test.recorder.amend(test.slice).arg(Keys.STATUS, status).commit();
            test.recorder.end(test.slice);
        } else if (test != null) {
            test.recorder.endFromAnotherThread(test.slice);
        }
    }

    public int beginFixture(Object invocation) {
        ThreadState self = threads.buffers().records(Categories.JUNIT) ? threads.current() : null;
        if (self == null || !(EXECUTABLE.of(invocation) instanceof Method method)) {
            return Recorder.NO_SLICE;
        }
        CodeName code = CodeName.ofMethod(method.getDeclaringClass().getName(), method.getName());
        return open(self, EventNames.FIXTURE_PREFIX, code);
    }

    public void endFixture(int slice) {
        Recorder recorder = threads.currentRecorder();
        if (recorder != null) {
            recorder.end(slice);
        }
    }

    private static int open(ThreadState self, String prefix, CodeName code) {
        return self.recorder
                .begin(Categories.JUNIT, prefix + code.simpleName(), System.nanoTime())
                .arg(Keys.PACKAGE, code.packageName())
                .open();
    }

    /** A dynamic test is named for its factory. The display name may hold a test's arguments, and is the last resort. */
    private static CodeName nameOfTest(Object descriptor) {
        for (Object node = descriptor; node != null; node = valueOf(PARENT.of(node))) {
            Object source = valueOf(SOURCE.of(node));
            if (METHOD_NAME.of(source) instanceof String method) {
                return CodeName.ofMethod(CLASS_NAME.textOf(source), method);
            }
        }
        return new CodeName("", DISPLAY_NAME.textOf(descriptor));
    }

    private static @Nullable Object valueOf(@Nullable Object optional) {
        return optional instanceof Optional<?> present ? present.orElse(null) : null;
    }
}
