/** All that woven code calls. The build renames each class to {@code java.lang.Rocprofsys<name>}, and the agent defines it in {@code java.base}, where every class loader and module sees it. So these classes refer to nothing but the JDK and each other. */
@NullMarked
package dev.rocprofsys.agent.bridge;

import org.jspecify.annotations.NullMarked;
