/** Puts the page's database into IndexedDB as 54f0ba9 left it. It needs nothing else, so a page can run it. */
export function storeAsReleased(block: number[]) {
  return new Promise<void>((resolve, reject) => {
    const request = indexedDB.open('tessera-database', 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('blocks').put(Uint8Array.from(block), 0);
      request.result.createObjectStore('facts').put(8, 'revision');
    };
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
}
