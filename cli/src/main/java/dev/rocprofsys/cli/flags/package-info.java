/** From flags, config files and the environment to a command's settings. */
@NullMarked
package dev.rocprofsys.cli.flags;

import org.jspecify.annotations.NullMarked;
