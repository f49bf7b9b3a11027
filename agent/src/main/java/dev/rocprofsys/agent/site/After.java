package dev.rocprofsys.agent.site;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Calls the annotated event after a method returns or throws. Besides the operands of {@link Before}, it may take
 * {@code Advice.Return} and {@code Advice.Thrown}.
 */
@Target(ElementType.METHOD)
public @interface After {
    /** The names of the {@link Before} events whose sites these are. */
    String[] of() default {};

    /** Required sites at which nothing is called beforehand. */
    String[] value() default {};
}
