// Of 1,024 live learners, 32 at a time each give an answer, and are asked about their next one.
import { seededRandom } from '@knowtrace/core';
import { dkt } from '@knowtrace/dkt';
import { simulateCohort } from '@knowtrace/generators';
import { finish, timed } from './timed.mjs';

const log = simulateCohort({ learners: 200, concepts: 100, rightWrong: true });
const model = await dkt.fit(log, { epochs: 1 });
const random = seededRandom(0);
const states = Array.from({ length: 1024 }, () => model.start());
const answers = log.questions.map(({ item, concepts }) => ({
  item,
  concepts,
  grade: random.int(2),
}));
const pick = () => answers[random.int(answers.length)];

function update(times) {
  for (let i = 0; i < times; i++) {
    const some = states.slice((i % 32) * 32, ((i % 32) + 1) * 32);
    model.advance(some.map((state) => ({ state, answers: [pick()] })));
    model.ask(some.map((state) => ({ state, question: pick() })));
  }
}

update(1000);
finish((await timed(() => update(5000))).seconds);
