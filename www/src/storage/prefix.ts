/** Starts every stored name. Sites in other folders of one host share its storage. */
export const prefix = `flaneur:${new URL(".", location.href).pathname}`;
