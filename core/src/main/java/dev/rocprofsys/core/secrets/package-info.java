/** What is masked before it reaches a file or a message. */
@NullMarked
package dev.rocprofsys.core.secrets;

import org.jspecify.annotations.NullMarked;
