// The server writes `setup.js`, in `assets.py`.

export const languages: Record<string, Record<string, string>>;
export const palettes: Record<string, Record<string, [number, number, number]>>;
export const sprites: string[];
