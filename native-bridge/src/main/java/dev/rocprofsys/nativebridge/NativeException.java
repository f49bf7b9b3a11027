package dev.rocprofsys.nativebridge;

import org.jspecify.annotations.Nullable;

/** A native library cannot be used. The message is one line, fit to show to the user. */
public final class NativeException extends Exception {
    public NativeException(String message) {
        super(message);
    }

    public NativeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
