package dev.rocprofsys.agent.site;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The sites of an {@code Interceptor}, spelt as in {@link Before}. All are optional, since libraries differ widely. A site that ends with its class's dot stands for all
 * public methods.
 */
@Target(ElementType.TYPE)
public @interface Intercept {
    String[] value();
}
