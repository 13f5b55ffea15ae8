import { expose } from "comlink";
import { winCounter } from "./wins.js";

const api = { remaining: winCounter() };

export type WinsApi = typeof api;
expose(api);
