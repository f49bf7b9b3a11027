/** What the agent takes from behind the JDK's public interfaces. Each use is behind a check: it fails with a message that names what is missing, or it only saves time and is done without. */
@NullMarked
package dev.rocprofsys.agent.internals;

import org.jspecify.annotations.NullMarked;
