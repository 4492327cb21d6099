// The parts and relationships of a Word file (ECMA-376 part 2). A part is edited as text, so the rest of it is unchanged.
import { posix } from 'node:path';
import { escapeUTF8 } from 'entities';
import { strToU8, zipSync } from 'fflate';
import { parseDocument } from 'htmlparser2';
import { computeWordSignature } from '../signature.ts';

export type XmlNode = ReturnType<typeof parseDocument>['children'][number];
export type XmlElement = Extract<XmlNode, { attribs: unknown }>;

const CONTENT_TYPES_PATH = '[Content_Types].xml';
const PACKAGE_NAMESPACE = 'http://schemas.openxmlformats.org/package/2006';
const CORE_NAMESPACE = `${PACKAGE_NAMESPACE}/metadata/core-properties`;
const WORD_TYPE_PREFIX = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const TRANSITIONAL_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
export const STRICT_NAMESPACE = 'http://purl.oclc.org/ooxml/wordprocessingml/main';
const RELATIONSHIP_NAMESPACES: Record<string, string> = {
  [TRANSITIONAL_NAMESPACE]: 'http://schemas.openxmlformats.org/officeDocument/2006/relationships',
  [STRICT_NAMESPACE]: 'http://purl.oclc.org/ooxml/officeDocument/relationships',
};
const COMPRESSED_PART = /\.(?:jpe?g|png|gif|wdp|mp[34]|xlsx|docx|zip)$/i;

export const isElement = (node: XmlNode): node is XmlElement => 'attribs' in node;
export const getLocalName = ({ name }: XmlElement): string => name.slice(name.indexOf(':') + 1);
/** With its colon, or empty. */
export const getPrefix = ({ name }: XmlElement): string => name.slice(0, name.indexOf(':') + 1);
export const findChild = (element: XmlElement | undefined, localName: string): XmlElement | undefined =>
  element?.children.filter(isElement).find((child) => getLocalName(child) === localName);

/** The root element. Each node has its offsets in `xml`, with `endIndex` inclusive. */
export function parseXml(xml: string): XmlElement {
  const root = parseDocument(xml, { xmlMode: true, withStartIndices: true, withEndIndices: true }).children.find(
    isElement,
  );
  if (!root) throw new Error('The XML part has no root element.');
  return root;
}

/** `createContent` returns what is added at the end of the root element. */
function appendToRoot(xml: string, createContent: (root: XmlElement) => string): string {
  const root = parseXml(xml);
  const end = root.endIndex!;
  if (xml[end - 1] === '/') return `${xml.slice(0, end - 1)}>${createContent(root)}</${root.name}>`;
  const closingTagStart = xml.lastIndexOf('</', end);
  return xml.slice(0, closingTagStart) + createContent(root) + xml.slice(closingTagStart);
}

/** Binds the prefix `w` on `element`, unless `root` already does. */
export const declareNamespace = (element: string, root: XmlElement, namespace: string): string =>
  root.attribs['xmlns:w'] === namespace ? element : element.replace(/^<[\w:]+/, `$& xmlns:w="${namespace}"`);

const getRelationshipsPath = (path: string): string =>
  posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`);

export class WordPackage {
  /** Keyed by path in lower case, since part names ignore letter case. */
  readonly #parts = new Map<string, [path: string, bytes: Uint8Array]>();

  constructor(parts: [path: string, bytes: Uint8Array][]) {
    for (const part of parts) this.#parts.set(part[0].toLowerCase(), part);
  }

  static create(documentXml: string): WordPackage {
    const wordPackage = new WordPackage([]);
    wordPackage.writePart(
      CONTENT_TYPES_PATH,
      `${XML_DECLARATION}<Types xmlns="${PACKAGE_NAMESPACE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/></Types>`,
    );
    const type = `${RELATIONSHIP_NAMESPACES[TRANSITIONAL_NAMESPACE]}/officeDocument`;
    wordPackage.#addPart('', type, 'word/document.xml', `${WORD_TYPE_PREFIX}.document.main+xml`, documentXml);
    return wordPackage;
  }

  /** Throws if the part is missing or is not UTF-8. */
  readPart(path: string): string {
    const part = this.#parts.get(path.toLowerCase());
    if (!part) throw new Error(`The package has no part ${path}.`);
    return new TextDecoder('utf-8', { fatal: true }).decode(part[1]);
  }

  writePart(path: string, xml: string): void {
    const key = path.toLowerCase();
    this.#parts.set(key, [this.#parts.get(key)?.[0] ?? path, strToU8(xml)]);
  }

  #hasPart(path: string): boolean {
    return this.#parts.has(path.toLowerCase());
  }

  #listRelationships(sourcePath: string): XmlElement['attribs'][] {
    const path = getRelationshipsPath(sourcePath);
    const children = this.#hasPart(path) ? parseXml(this.readPart(path)).children : [];
    return children.filter(isElement).map(({ attribs }) => attribs);
  }

  /** `sourcePath` is empty for the package itself. `typeName` is the last segment of the relationship's type. */
  #findTarget(sourcePath: string, typeName: string): string | undefined {
    const target = this.#listRelationships(sourcePath).find(({ Type }) => Type?.endsWith(`/${typeName}`))?.Target;
    return target && posix.resolve('/', posix.dirname(sourcePath), target).slice(1);
  }

  /** Returns the part's path, which differs from `preferredPath` if that is taken. */
  #addPart(sourcePath: string, type: string, preferredPath: string, contentType: string, xml: string): string {
    const contentTypes = this.readPart(CONTENT_TYPES_PATH);
    let path = preferredPath;
    for (let number = 2; this.#hasPart(path) || contentTypes.includes(`/${path}"`); number++)
      path = preferredPath.replace(/\.xml$/, `${number}.xml`);
    this.writePart(path, XML_DECLARATION + xml);
    const override = `Override PartName="/${escapeUTF8(path)}" ContentType="${contentType}"`;
    this.writePart(
      CONTENT_TYPES_PATH,
      appendToRoot(contentTypes, (root) => `<${getPrefix(root)}${override}/>`),
    );

    const usedIds = new Set(this.#listRelationships(sourcePath).map(({ Id }) => Id));
    let idNumber = usedIds.size + 1;
    while (usedIds.has(`rId${idNumber}`)) idNumber++;
    const target = escapeUTF8(posix.relative(posix.resolve('/', posix.dirname(sourcePath)), `/${path}`));
    const relationshipsPath = getRelationshipsPath(sourcePath);
    const relationships = this.#hasPart(relationshipsPath)
      ? this.readPart(relationshipsPath)
      : `${XML_DECLARATION}<Relationships xmlns="${PACKAGE_NAMESPACE}/relationships"/>`;
    const relationship = `Relationship Id="rId${idNumber}" Type="${type}" Target="${target}"`;
    this.writePart(
      relationshipsPath,
      appendToRoot(relationships, (root) => `<${getPrefix(root)}${relationship}/>`),
    );
    return path;
  }

  /** Throws if the file cannot be named .docx, as with macros. A template becomes a document. */
  openMainPart(): string {
    const path = this.#findTarget('', 'officeDocument');
    const contentTypes = this.readPart(CONTENT_TYPES_PATH);
    const documentTypes = contentTypes.replace('.template.main+xml', '.document.main+xml');
    if (!path || !documentTypes.includes(`${WORD_TYPE_PREFIX}.document.main+xml`))
      throw new Error('The package has no main part of a Word document.');
    if (documentTypes !== contentTypes) this.writePart(CONTENT_TYPES_PATH, documentTypes);
    return path;
  }

  /** The XML of the main part's comments, or an empty string. */
  readComments(mainPath: string): string {
    const path = this.#findTarget(mainPath, 'comments');
    return path ? this.readPart(path) : '';
  }

  /** `comments` are `w:comment` elements. The parts that extend existing comments need no entry for them. */
  addComments(mainPath: string, namespace: string, comments: string[]): void {
    if (comments.length === 0) return;
    const path =
      this.#findTarget(mainPath, 'comments') ??
      this.#addPart(
        mainPath,
        `${RELATIONSHIP_NAMESPACES[namespace]}/comments`,
        posix.join(posix.dirname(mainPath), 'comments.xml'),
        `${WORD_TYPE_PREFIX}.comments+xml`,
        `<w:comments xmlns:w="${namespace}"/>`,
      );
    this.writePart(
      path,
      appendToRoot(this.readPart(path), (root) =>
        comments.map((comment) => declareNamespace(comment, root, namespace)).join(''),
      ),
    );
  }

  /** Without these settings, Word opens a new file in its compatibility mode. */
  addSettings(mainPath: string): void {
    this.#addPart(
      mainPath,
      `${RELATIONSHIP_NAMESPACES[TRANSITIONAL_NAMESPACE]}/settings`,
      'word/settings.xml',
      `${WORD_TYPE_PREFIX}.settings+xml`,
      `<w:settings xmlns:w="${TRANSITIONAL_NAMESPACE}"><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`,
    );
  }

  #addSignature(signature: string): void {
    const path =
      this.#findTarget('', 'core-properties') ??
      this.#addPart(
        '',
        `${PACKAGE_NAMESPACE}/relationships/metadata/core-properties`,
        'docProps/core.xml',
        'application/vnd.openxmlformats-package.core-properties+xml',
        `<cp:coreProperties xmlns:cp="${CORE_NAMESPACE}"/>`,
      );
    const xml = this.readPart(path);
    const previous = findChild(parseXml(xml), 'lastModifiedBy');
    const unsigned = previous ? xml.slice(0, previous.startIndex!) + xml.slice(previous.endIndex! + 1) : xml;
    this.writePart(
      path,
      appendToRoot(unsigned, ({ attribs }) => {
        const declaration = attribs['xmlns:cp'] === CORE_NAMESPACE ? '' : ` xmlns:cp="${CORE_NAMESPACE}"`;
        return `<cp:lastModifiedBy${declaration}>${signature}</cp:lastModifiedBy>`;
      }),
    );
  }

  /** Signs the file, so that an import skips it. */
  save(mainPath: string): Uint8Array {
    this.#addSignature(computeWordSignature(this.readPart(mainPath)));
    const entries = [...this.#parts.values()].map(([path, bytes]) => [
      path,
      [bytes, { level: COMPRESSED_PART.test(path) ? 0 : 3 }],
    ]);
    return zipSync(Object.fromEntries(entries));
  }
}
