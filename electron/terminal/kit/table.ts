import { oneLine } from '../../../shared/text.ts'
import { type Style, styled, type Text } from './text.ts'

export type Cell = string | { text: string; style: Style }

const GAP = 2

const textOf = (cell: Cell) => (typeof cell === 'string' ? cell : cell.text)

/** Aligned columns, one line a row. */
export async function table(head: string[], rows: Cell[][]): Promise<Text> {
  const cells = [head.map((text): Cell => ({ text, style: 'dim' })), ...rows].filter((row) => row.length > 0)
  const texts = cells.map((row) => row.map((cell) => oneLine(textOf(cell))))
  // Measuring wide characters takes Unicode tables that are slow to load.
  const plain = texts.every((row) => /^[ -~]*$/.test(row.join('')))
  const widthOf = plain ? (text: string) => text.length : (await import('string-width')).default

  const widths: number[] = []
  for (const row of texts)
    row.forEach((text, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(text))))

  // Each part is made safe and styled by itself, so plain cells are joined into as few as can be.
  const parts: Text[] = []
  let unstyled = ''
  texts.forEach((row, index) => {
    if (index > 0) unstyled += '\n'
    const last = row.findLastIndex((text) => text !== '')
    row.slice(0, last + 1).forEach((text, column) => {
      const cell = cells[index]?.[column]
      if (typeof cell === 'object') parts.push(unstyled, styled(cell.style, text))
      unstyled = typeof cell === 'object' ? '' : unstyled + text
      if (column < last) unstyled += ' '.repeat((widths[column] ?? 0) - widthOf(text) + GAP)
    })
  })
  return [...parts, unstyled]
}
