import { verbatim } from './html';

/**
 * Makes an open page follow its file. A page on disk may not fetch, so it loads itself in a hidden frame, and
 * that copy posts its text back. A copy that stays silent has no script, which means that the watch is over.
 */
export const LIVE_SCRIPT = verbatim`
const drawn = document.body.innerHTML;
const folds = () => [...document.querySelectorAll('details')];
const nameOf = (fold) => fold.closest('section')?.id + fold.firstChild.textContent.replace(/\d+/g, '');
const reload = () => {
  history.replaceState(folds().filter((fold) => fold.open).map(nameOf), '');
  location.reload();
};
if (window.name === 'probe') parent.postMessage(drawn, '*');
else {
  for (const fold of folds()) fold.open = Boolean(history.state?.includes(nameOf(fold)));
  let frame, answer;
  addEventListener('message', ({ source, data }) => {
    if (source === frame?.contentWindow) answer = data;
  });
  const look = () => {
    frame?.remove();
    if (document.hidden || !getSelection().isCollapsed) return setTimeout(look, 1000);
    answer = undefined;
    frame = Object.assign(document.createElement('iframe'), { name: 'probe', hidden: true, src: location.pathname + '?' + Date.now() });
    frame.onload = () => setTimeout(() => (answer === drawn ? look() : reload()), 1000);
    document.body.append(frame);
  };
  setTimeout(look, 1000);
}
`;
