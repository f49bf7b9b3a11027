package dev.rocprofsys.agent.site;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Classes of the JDK whose calls of native methods are to be hooked, as the application's are. See {@code NativeCalls}. */
@Target(ElementType.TYPE)
public @interface HookNativeCalls {
    String[] value();
}
