/** `node:crypto`, for the code that a listing loads: it is slow to load, and a listing calls nothing of it. */
export const nodeCrypto = () => process.getBuiltinModule('node:crypto')
