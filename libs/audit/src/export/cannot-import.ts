/** Its message is for whoever runs the import. */
export class CannotImport extends Error {
  static at(line: number, complaint: string): CannotImport {
    return new CannotImport(`Line ${line} ${complaint}.`);
  }
}
