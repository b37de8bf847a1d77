// The kinds of file that commands write, and how each is told from a user's own file.
//
// A result can be made again, so it is enough that a file begins as such a result does. A sheet, a
// model or a mesh is often edited by hand, so it carries a checksum where its readers do not look.

import { createHash } from 'node:crypto';

export interface FileKind {
  /** As messages call it: "the log". */
  readonly name: string;
  /** Whether a file holds an earlier output of this kind, and nothing that would be lost with it. */
  isOwn(old: Buffer): boolean;
  /** Adds to the content what `isOwn` knows it by. */
  mark?(content: Buffer): Buffer;
  /** The content, without any such mark. */
  unmark?(old: Buffer): Buffer;
  /** Why a file that is not its own is kept, if there is more to say than that it is another. */
  readonly otherwise?: string;
}

/** Bytes in which a result shows its kind. A large model's table has a long header. */
const OPENING = 1 << 18;

function openingWith(name: string, pattern: RegExp): FileKind {
  return { name, isOwn: (old) => pattern.test(old.toString('latin1', 0, OPENING)) };
}

function table(name: string, firstColumns: string): FileKind {
  // A spreadsheet that has saved the table has added a byte-order mark or carriage returns.
  return openingWith(name, new RegExp(`^${firstColumns}[^\\r\\n]*\\n`));
}

function report(title: string): FileKind {
  const head = '<!doctype html>\\n<html lang="en">\\n(<meta .*\\n)+';
  return openingWith('the report', new RegExp(`^${head}<title>${title}`));
}

/** Where a format has room for a checksum. The texts are the file's bytes, as Latin-1. */
interface Slot {
  put(content: string, checksum: string): string;
  clear(text: string): string;
}

const XML_COMMENT: Slot = {
  put(content, checksum) {
    const end = content.lastIndexOf('</');
    const comment = `  <!-- Wishbone checksum ${checksum} -->\n`;
    return content.slice(0, end) + comment + content.slice(end);
  },
  clear: (text) => text.replace(/ {2}<!-- Wishbone checksum \w+ -->\n/, ''),
};

const SHEET_COMMENT: Slot = {
  put: (content, checksum) => `${content}# Wishbone checksum ${checksum}${/\r?\n/.exec(content)}`,
  clear: (text) => text.replace(/# Wishbone checksum \w+\r?\n$/, ''),
};

/** The first 80 bytes of a binary STL are free, and ours are otherwise zeros. */
const STL_HEADER: Slot = {
  put: (content, checksum) => `Wishbone checksum ${checksum}`.padEnd(80, '\0') + content.slice(80),
  clear: (text) => text.replace(/^Wishbone checksum \w+/, ({ length }) => '\0'.repeat(length)),
};

/** `maker` goes into the checksum, so that one command's output is not taken for another's. */
function withChecksum(name: string, slot: Slot, maker: string): FileKind {
  function mark(content: Buffer): Buffer {
    const digest = createHash('sha256').update(`${maker}\n`).update(content).digest('hex');
    // In letters alone, so that no reader of sheets finds a number in it.
    const checksum = digest.slice(0, 16).replace(/\d/g, (digit) => 'ghijklmnop'[Number(digit)]);
    return Buffer.from(slot.put(content.toString('latin1'), checksum), 'latin1');
  }
  const unmark = (old: Buffer): Buffer => Buffer.from(slot.clear(old.toString('latin1')), 'latin1');
  const otherwise = 'it has been edited, or is not known to come from this command';
  return { name, mark, unmark, otherwise, isOwn: (old) => mark(unmark(old)).equals(old) };
}

/** A PNG's signature and IHDR chunk, in bytes; then a whole tEXt chunk, with its length and CRC. */
const PNG_HEADER = 33;
const PNG_SOFTWARE = Buffer.from('\0\0\0\x11tEXtSoftware\0Wishbone\x59\x83\x0c\x36', 'latin1');

const SCREENSHOT: FileKind = {
  name: 'the screenshot',
  isOwn: (old) => old.indexOf(PNG_SOFTWARE) === PNG_HEADER,
  mark: (png) =>
    Buffer.concat([png.subarray(0, PNG_HEADER), PNG_SOFTWARE, png.subarray(PNG_HEADER)]),
};

export const KINDS = {
  csvLog: table('the log', 'time \\[s\\],x \\[m\\],y \\[m\\],z \\[m\\],qx,qy,qz,qw,speed '),
  mcapLog: openingWith('the log', /^\x89MCAP0\r\n[^]{17}wishbone/),
  recording: openingWith('the recording', /^wishbone recording /),
  history: table('the history', 'time_s,x_m,y_m,z_m,speed_m_per_s,along_m_per_s2,'),
  loads: table('the loads', 'part,time_s,kind,name,'),
  jointForces: table('the joint forces', 'time_s(?=\\n|,.* fx_n"?,.* fy_n)'),
  runReport: report('[^]*</h1>\\n<p>On the \\w+ engine'),
  curves: table('the curves', 'design,sweep,travel_mm,'),
  curvesReport: report('Suspension curves'),
  modesReport: report('Modes of '),
  sweepCases: openingWith('the cases', /^\s*\{"study":"/),
  sweepResults: table('the results', '.*,status(?=[,\\n])'),
  sweepReport: report('Study '),
  tyrePlot: openingWith('the plot', /^<svg xmlns=.*\n<title>[^]*>load \S+ N, slip ratio /),
  screenshot: SCREENSHOT,
  urdf: withChecksum('the model', XML_COMMENT, 'export urdf'),
  mjcf: withChecksum('the model', XML_COMMENT, 'export mjcf'),
  car: withChecksum('the car', XML_COMMENT, 'design'),
  sheet: withChecksum('the sheet', SHEET_COMMENT, 'design'),
} as const satisfies Record<string, FileKind>;

/** Cars in one folder have meshes of the same names, so a mesh is known by its car and its path. */
export function meshKind(car: string, path: string): FileKind {
  const otherwise = "it has been edited, or may be another car's";
  return { ...withChecksum('the mesh', STL_HEADER, `design ${car} ${path}`), otherwise };
}
