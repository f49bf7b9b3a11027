/** Traced methods: which are selected, how the application's classes are woven, and what a call records. */
@NullMarked
package dev.rocprofsys.agent.method;

import org.jspecify.annotations.NullMarked;
