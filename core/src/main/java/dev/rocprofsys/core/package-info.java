/** What every part of the agent needs: its threads, its messages and its count of losses. */
@NullMarked
package dev.rocprofsys.core;

import org.jspecify.annotations.NullMarked;
