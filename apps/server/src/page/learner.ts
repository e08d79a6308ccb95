import type { Mastery } from '@knowtrace/tracker';
import { type Client, type Recommendations, ServiceError } from '../client.js';
import { courseChart } from './course-chart.js';
import { counted, h, meter } from './dom.js';

function exercise({ item, concept, title, link, reason }: Recommendations['items'][number]): Node {
  const name = title ?? (item || concept);
  // A link of any other scheme could run a script.
  const label = /^https?:\/\//i.test(link ?? '')
    ? h('a', { href: link as string, target: '_blank', rel: 'noreferrer' }, name)
    : h('strong', {}, name);
  return h('li', {}, label, h('span', { class: 'muted' }, reason));
}

function masteryRow({ concept, mastery, answers }: Mastery['concepts'][number]): Node {
  const evidence = h('span', { class: 'muted' }, `(${counted(answers, 'answer')})`);
  return h('li', {}, h('span', {}, concept, ' ', evidence), meter(mastery));
}

/** A concept may have answers and no exercises to recommend. */
function noExercises(error: unknown): Pick<Recommendations, 'items'> {
  if (error instanceof ServiceError && error.status === 400) return { items: [] };
  throw error;
}

export async function learnerPanel(
  client: Client,
  learner: string,
  concept: string,
  width: number,
) {
  const [course, { concepts }, { items }] = await Promise.all([
    client.course(learner, concept),
    client.mastery(learner),
    client.recommend(learner, { concept }).catch(noExercises),
  ]);
  const section = (title: string, ...content: Node[]) =>
    h('section', {}, h('h3', {}, title), ...content);
  const remark = (text: string) => h('p', { class: 'muted' }, text);
  const met = concepts.filter(({ prior }) => !prior);
  return [
    section(
      `Course on ${concept}`,
      ...(course.points.length > 0
        ? [courseChart(course, width), remark('The line is mastery, and each dot is a grade.')]
        : [remark('No answers on this concept yet.')]),
    ),
    section(
      'Next exercises',
      items.length > 0
        ? h('ol', { class: 'exercises' }, ...items.map(exercise))
        : remark('No exercises are known for this concept.'),
    ),
    section('Mastery by concept', h('ul', { class: 'masteries' }, ...met.map(masteryRow))),
  ];
}
