// The globals of Firefox's xpcshell that the worker uses.
declare const ChromeUtils: { importESModule(url: string): any };
declare const Cu: { forceGC(): void };
declare const Services: { appinfo: { OS: string } };
declare function dump(text: string): void;
