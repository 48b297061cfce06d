import { statSync } from 'node:fs'
import { join } from 'node:path'

export const configPath = (folder: string) => join(folder, 'config.yaml')

/** Differs after any change to the file, also one that keeps its size and puts its date back. */
export function stampOf(path: string): string {
  const stat = statSync(path, { throwIfNoEntry: false })
  return stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : 'missing'
}
