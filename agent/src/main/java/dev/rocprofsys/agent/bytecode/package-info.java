/** The one editor of the application's bytecode, for what advice around whole methods cannot do. */
@NullMarked
package dev.rocprofsys.agent.bytecode;

import org.jspecify.annotations.NullMarked;
