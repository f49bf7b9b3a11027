/** The classes that woven code calls. */
@NullMarked
package dev.rocprofsys.agent.bridge;

import org.jspecify.annotations.NullMarked;
