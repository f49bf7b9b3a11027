// The tree of a flame graph. A box is split only when it is drawn, so no whole tree is ever built.

class FlameBox {
  #children;

  // A stack is { path, weight }, where the path has the numbers of its frames. In a comparison it also has `change`.
  constructor(frame, parent, stacks) {
    Object.assign(this, { frame, parent, stacks, depth: parent ? parent.depth + 1 : 0, weight: 0, change: 0, start: 0 });
    for (const stack of stacks) {
      this.weight += stack.weight;
      this.change += stack.change ?? 0;
    }
  }

  // The heaviest first.
  get children() {
    if (!this.#children) {
      const byFrame = new Map();
      for (const stack of this.stacks) {
        const frame = stack.path[this.depth];
        if (frame !== undefined) {
          (byFrame.get(frame) ?? byFrame.set(frame, []).get(frame)).push(stack);
        }
      }
      this.#children = Array.from(byFrame, ([frame, stacks]) => new FlameBox(frame, this, stacks))
        .filter(child => child.weight > 0).sort((a, b) => b.weight - a.weight);
      let start = this.start;
      for (const child of this.#children) {
        child.start = start;
        start += child.weight;
      }
    }
    return this.#children;
  }

  // This box, its callers, and what it calls that has at least that weight.
  withRelatives(least) {
    const boxes = [this];
    for (const box of boxes) {
      boxes.push(...box.children.filter(child => child.weight >= least));
    }
    for (let caller = this.parent; caller; caller = caller.parent) {
      boxes.push(caller);
    }
    return boxes;
  }
}

// The place of a stack's innermost Java frame, which owns the time of the native code below it.
function methodDepth(frames, path) {
  const depth = path.findLastIndex(frame => frames[frame].origin !== 'native');
  return depth < 0 ? path.length - 1 : depth;
}

// Turns a stack's number into the frames that a view shows of it, and remembers the result.
function pathsFor({ frames, stacks }, { fromLeaves, ownOnly, isCpu }) {
  const known = [];
  const isOwn = frame => frames[frame].origin === 'program';
  const convert = whole => {
    const path = fromLeaves && isCpu ? whole.slice(0, methodDepth(frames, whole) + 1) : whole;
    const kept = ownOnly && path.some(isOwn) ? path.filter(isOwn) : path;
    return fromLeaves ? [...kept].reverse() : kept;
  };
  return stack => known[stack] ??= convert(stacks[stack]);
}
