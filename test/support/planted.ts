/** A bot that plays as pip-dump with the chance that `skill`, an expression in its parameters, gives. */
export function plantedBot(params, skill) {
  return `export default {
    name: 'planted',
    params: ${JSON.stringify(params)},
    create({ ${Object.keys(params)} }) {
      const skill = ${skill};
      return {
        choose: (view, random) =>
          random.float() < skill ? view.best((move) => view.pips(move)) : view.move(random.int(view.moveCount)),
      };
    },
  };`;
}
