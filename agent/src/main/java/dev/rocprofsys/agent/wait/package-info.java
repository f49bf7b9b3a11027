/** Every wait of a thread, and who ended it. Hooks time the waits that pass through Java code, and a watcher sees the rest. */
@NullMarked
package dev.rocprofsys.agent.wait;

import org.jspecify.annotations.NullMarked;
