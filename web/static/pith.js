// Every page loads this. Each module acts only where the page has its elements.

import "./actions.js";
import "./edit.js";
import "./files.js";
import "./form.js";
import "./live.js";
import "./picking.js";
import "./result.js";
