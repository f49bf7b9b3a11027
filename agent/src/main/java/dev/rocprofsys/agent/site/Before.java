package dev.rocprofsys.agent.site;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Calls the annotated event before each of the methods runs. Its parameters carry ByteBuddy's annotations {@code
 * Advice.This}, {@code Argument} or {@code FieldValue}.
 *
 * <p>A site is a class and the start of a method's name and descriptor, so {@code java/lang/Thread.start(} stands for
 * all overloads. If a required site is missing, the probe says so and stands down.
 *
 * <p>The event may return {@code false} or 0 to skip its {@link After}, or else a {@code long} for that event to read
 * as {@code Advice.Enter}.
 */
@Target(ElementType.METHOD)
public @interface Before {
    String[] value() default {};

    /** Sites that some versions of their class lack. */
    String[] optional() default {};

    /** The first JDK that has the sites. */
    int since() default 17;
}
