/** The command's half of a recording in a JVM that runs already. */
@NullMarked
package dev.rocprofsys.cli.attach;

import org.jspecify.annotations.NullMarked;
