import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadLog, logToObjects } from '@knowtrace/loaders';
import { strToU8, zipSync } from 'fflate';
import { scratchFolder } from '../../../test/support.js';

/** Writes files into a new folder. A list is taken as lines. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), Array.isArray(content) ? content.join('\n') : content);
  }
  return folder;
}

export const fileOf = (content, name = 'data.csv') => join(folderOf({ [name]: content }), name);

/** Each answer as one line of text, for short expectations. */
export const linesOf = (log) => logToObjects(log).map((row) => Object.values(row).join('|'));

export async function loadPath(path, options) {
  const { log, report } = await loadLog(path, options);
  return { log, ...report, format: report.sources[0].format, lines: linesOf(log) };
}

export const load = (content, options, name) => loadPath(fileOf(content, name), options);

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

function cellXml(value, address) {
  if (value instanceof Date)
    return `<c r="${address}" s="1"><v>${value.getTime() / 864e5 + 25569}</v></c>`;
  if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** A minimal workbook. `stray` is XML for further rows. */
export function xlsxOf(sheets, stray = '', dateFormat = 'm/d/yy h:mm') {
  const names = Object.keys(sheets);
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const rowXml = (cells, r) =>
    `<row r="${r + 1}">${cells.map((cell, c) => cellXml(cell, `${'ABCDEFGH'[c]}${r + 1}`)).join('')}</row>`;
  const each = (xml) => names.map(xml).join('');
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${types}"><sheets>${each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, i) => `<Relationship Id="s${i}" Type="${types}/worksheet" Target="sheet${i}.xml"/>`)}<Relationship Id="y" Type="${types}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${dateFormat}"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/sheet${i}.xml`,
        `<worksheet><sheetData>${sheets[name].map(rowXml).join('')}${stray}</sheetData></worksheet>`,
      ]),
    ),
  });
}
