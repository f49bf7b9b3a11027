/** Lists what can be set and measured on this machine, and writes config files. */
@NullMarked
package dev.rocprofsys.cli.avail;

import org.jspecify.annotations.NullMarked;
