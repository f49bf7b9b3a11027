/** The annotations with which the bridge's event classes say where they are woven in. */
@NullMarked
package dev.rocprofsys.agent.site;

import org.jspecify.annotations.NullMarked;
