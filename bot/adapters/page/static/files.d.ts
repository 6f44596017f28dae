export function pickFile(): void;
export function onFile(take: (file: File) => void): void;
export function encoded(file: File): Promise<string | null>;
