/** What a trace says: the critical path, findings, differences and the page. */
@NullMarked
package dev.rocprofsys.analysis;

import org.jspecify.annotations.NullMarked;
