package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample;
import java.util.ArrayList;
import java.util.List;

/**
 * A stack at which threads wait, turned into text once.
 *
 * @param call the outermost call of the JDK's, as in {@code ArrayBlockingQueue.take}
 * @param text the value of the argument {@link Keys#STACK}
 * @param frames for the flame graph, the outermost first
 * @param isIdle whether the thread only waits for work here
 */
record KnownStack(Name call, Name text, List<StackSample.Frame> frames, boolean isIdle) {
    private static final int WHOLE_FRAMES = 12;

    /** Past the budget for stacks, the text travels with each event. */
    private static final int UNINTERNED_FRAMES = 4;

    /** The stack is innermost first, as the JDK gives it. */
    static KnownStack of(StackTraceElement[] stack, Names names, MemoryBudget budget) {
        List<StackTraceElement> own = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            // JDK 17 shows the frames of hidden classes, which have a slash in their names, in other threads' stacks
            // only.
            if (!isAgents(frame) && frame.getClassName().indexOf('/') < 0) {
                own.add(frame);
            }
        }
        List<StackSample.Frame> frames = new ArrayList<>();
        for (int i = own.size() - 1; i >= 0; i--) {
            StackTraceElement frame = own.get(i);
            frames.add(new StackSample.Frame(Name.uninterned(methodOf(frame)), Math.max(0, frame.getLineNumber())));
        }
        int call = outermostCall(own);
        List<StackTraceElement> shown = own.subList(call, own.size());
        Name text = names.create(text(shown), budget);
        if (!text.isInterned()) {
            text = Name.uninterned(text(shown.subList(0, Math.min(shown.size(), UNINTERNED_FRAMES))));
        }
        return new KnownStack(
                names.of(own.isEmpty() ? "" : nameOf(own.get(call))), text, frames, BlockingCalls.isIdle(frames));
    }

    /** The last of the innermost frames that are the JDK's concurrency, or if there are none, its I/O. */
    private static int outermostCall(List<StackTraceElement> stack) {
        int outermost = 0;
        boolean concurrent = false;
        for (int i = 0; i < stack.size() && "java.base".equals(stack.get(i).getModuleName()); i++) {
            boolean here = stack.get(i).getClassName().startsWith("java.util.concurrent.");
            if (i > 0 && runsOthersCode(stack.get(i))) {
                break;
            }
            outermost = here || !concurrent ? i : outermost;
            concurrent |= here;
        }
        return outermost;
    }

    /** With a method reference to the JDK's code as its task, a thread has no frame of the user's. */
    private static boolean runsOthersCode(StackTraceElement frame) {
        return switch (frame.getMethodName()) {
            case "run", "call", "exec", "runWorker", "runWith", "tryFire" -> true;
            default -> frame.getClassName().startsWith("java.util.stream.");
        };
    }

    /** Inner classes go by the name of the class that users know, unless they are its public face. */
    private static String nameOf(StackTraceElement call) {
        String type = CodeName.ofClass(call.getClassName()).simpleName();
        int inner = type.indexOf('$');
        String known = type.endsWith("$ConditionObject") ? "Condition" : inner < 0 ? type : type.substring(0, inner);
        // The views of a StampedLock, and its own methods, have always been shown as "lock".
        boolean locks = known.endsWith("Lock") && call.getMethodName().matches("(read|write)?[lL]ock.*");
        return known + "." + (locks ? "lock" : call.getMethodName());
    }

    /** A stack that is too long keeps, past its innermost frames, only those that enter another library. */
    private static String text(List<StackTraceElement> stack) {
        String whole = text(stack, stack.size());
        return whole.length() <= Name.MAX_LENGTH ? whole : text(stack, WHOLE_FRAMES);
    }

    private static String text(List<StackTraceElement> stack, int wholeFrames) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < stack.size(); i++) {
            StackTraceElement frame = stack.get(i);
            String line = methodOf(frame) + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
            boolean wanted = i < wholeFrames || !libraryOf(frame).equals(libraryOf(stack.get(i - 1)));
            if (wanted && (wholeFrames == stack.size() || text.length() + line.length() < Name.MAX_LENGTH)) {
                text.append(i == 0 ? "" : "\n").append(line);
            }
        }
        return text.toString();
    }

    /** The first two parts of the package's name. */
    private static String libraryOf(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.substring(0, Math.max(0, type.indexOf('.', type.indexOf('.') + 1)));
    }

    private static String methodOf(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }

    private static boolean isAgents(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("dev.rocprofsys.agent.") || type.startsWith("java.lang.Rocprofsys");
    }
}
