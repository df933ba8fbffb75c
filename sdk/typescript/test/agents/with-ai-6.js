// Given to node as --import, this has every import of ai get version 6, which is installed as ai-6.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

export const resolve = (specifier, context, next) => next(specifier.replace(/^ai(?=\/|$)/, "ai-6"), context);

if (isMainThread) register(import.meta.url);
