/** Starts every stored name. Sites on one host share its storage, and so do files on one disk. */
export const prefix = `flaneur:${new URL(location.protocol === "file:" ? "" : ".", location.href).pathname}`;
