// A script of its own in the page's head, so that Python starts before the rest has been read.
import { connectPython } from "./python.js";

if (canRun) window.python = connectPython();
