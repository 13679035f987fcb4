// The player for a page that may have other kinds than a story. Their scripts come after it, and take these libraries
// from it, so that the page holds one copy of each. `LIBRARIES` in `build.js` has the same list.

import * as fluent from "@fluent/bundle";
import * as preact from "preact";
import * as hooks from "preact/hooks";
import * as jsx from "preact/jsx-runtime";
import "./main";

Object.assign(globalThis, { talefoldLibraries: { fluent, preact, hooks, jsx } });
