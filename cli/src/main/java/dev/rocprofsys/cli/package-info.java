/** The commands: flags in, one call out. */
@NullMarked
package dev.rocprofsys.cli;

import org.jspecify.annotations.NullMarked;
