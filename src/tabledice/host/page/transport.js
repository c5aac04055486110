// Without a host, the page runs Python by itself. `tabledice host` sends its own copy of this file.

/** Where JSON-RPC is answered. @type {string | null} */
export const hostUrl = null;

/** The page's address for other devices on the host's network. @type {string | null} */
export const lanUrl = null;
