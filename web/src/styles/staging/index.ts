// The entry that `build.js` makes `staging.css` from.
import "./index.css";
