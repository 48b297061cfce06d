import { oneLine } from '../../../shared/text.ts'
import type { Style, Text } from './text.ts'

export type Cell = string | { text: string; style: Style }

const GAP = 2

/** Aligned columns, one line a row. */
export async function table(head: string[], rows: Cell[][]): Promise<Text> {
  const cells = [head.map((text): Cell => ({ text, style: 'dim' })), ...rows]
    .filter((row) => row.length > 0)
    .map((row) =>
      row.map((cell) => (typeof cell === 'string' ? { text: oneLine(cell) } : { ...cell, text: oneLine(cell.text) })),
    )
  // Measuring wide characters takes Unicode tables that are slow to load.
  const plain = cells.every((row) => row.every(({ text }) => /^[ -~]*$/.test(text)))
  const widthOf = plain ? (text: string) => text.length : (await import('string-width')).default

  const widths: number[] = []
  for (const row of cells)
    row.forEach(({ text }, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(text))))

  return cells.map((row, index) => {
    const last = row.findLastIndex(({ text }) => text !== '')
    const line = row.slice(0, last + 1).map((cell, column) => {
      const padding = column < last ? ' '.repeat((widths[column] ?? 0) - widthOf(cell.text) + GAP) : ''
      // Styling is slow even when it adds nothing.
      return 'style' in cell ? [cell, padding] : cell.text + padding
    })
    return index > 0 ? ['\n', line] : line
  })
}
