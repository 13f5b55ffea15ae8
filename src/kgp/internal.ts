/** Not public: the Kalah Game Protocol's client and server, for the command. */
export { runClient } from "./client/run-client.js";
export { formatAddress, parseAddress } from "./protocol/address.js";
export { KGP_RULES } from "./protocol/board.js";
export { playedOverKgp } from "./server/game.js";
export { SERVER_LIMITS } from "./server/limits.js";
export { openRecordFolder, saveRecord } from "./server/record-folder.js";
export { runServer } from "./server/server.js";
