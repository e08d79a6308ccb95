import { type ColumnNames, longLayout } from './long.js';

const names = (list: string) => list.split(' ');

/** The own table's names, each followed by what other tables usually call that column. */
export const USUAL_COLUMNS = {
  learner: names(
    'learner learner_id user_id student_id id_student anon_student_id student user uid username student_number pupil_id pupil participant_id participant',
  ),
  item: names(
    'item item_id question_id problem_id exercise_id task_id question problem exercise task problem_name item_name qid assessment_id assessment assignment quiz activity',
  ),
  concept: names(
    'concept concepts concept_id concept_name skill_name skill skills skill_id kc kcs kc_id knowledge_component topic topic_id tags tag',
  ),
  score: names(
    'score correct is_correct correctness grade points points_earned mark marks result outcome success',
  ),
  max_score: names(
    'max_score maximum_score max_points points_possible full_score full_marks max_grade max_mark max_marks out_of maximum max',
  ),
  time: names(
    'time timestamp datetime start_time answered_at submitted_at date_submitted date_answered created_at date',
  ),
  order: names('order_id'),
  duration: names('duration duration_s duration_sec duration_seconds seconds'),
  hints: names('hints hint_count hints_used'),
  attempts: names('attempts attempt_count'),
  frustration: names('frustration frustrated'),
  boredom: names('boredom bored'),
  confusion: names('confusion confused'),
  concentration: names('concentration concentrating'),
} satisfies ColumnNames;

export const ownTable = longLayout({
  name: 'knowtrace',
  title: "Knowtrace's own table",
  signature: ['learner', 'score'],
  columns: USUAL_COLUMNS,
  wholeAnswers: true,
});

export const anyTable = longLayout({
  name: 'table',
  title: 'A table with an answer in each row',
  signature: [],
  columns: USUAL_COLUMNS,
});
