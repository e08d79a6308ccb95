import { join } from 'node:path';
import { answerOfStatement } from '@knowtrace/loaders';
import { expect, test } from 'vitest';
import { fileOf, folderOf, load, loadPath, zipOf } from './support.js';

const OULAD = {
  'assessments.csv': 'code_module,code_presentation,id_assessment\nXXX,2020J,1\nYYY,2020B,2',
  'studentAssessment.csv':
    'id_assessment,id_student,date_submitted,is_banked,score\n1,9,3,0,70\n2,9,-1,0,55\n1,8,4,0,?',
  'studentInfo.csv': 'id_student,num_of_prev_attempts,studied_credits\n9,0,60',
};

test('OULAD as a folder, a zip or one file', async () => {
  const folder = folderOf(OULAD);
  for (const path of [
    folder,
    fileOf(zipOf(OULAD), 'o.zip'),
    join(folder, 'studentAssessment.csv'),
  ]) {
    expect(await loadPath(path)).toMatchObject({
      lines: ['9|2|YYY|55|100|2020-01-31', '9|1|XXX|70|100|2020-10-04'],
      dropped: { 'no score': 1 },
      skipped: [],
    });
  }
  await expect(load(OULAD['studentAssessment.csv'])).rejects.toThrow('assessments.csv is missing');
});

test.each([
  [
    'slp',
    [
      'student_id,subject_abbr,exam_id,question_id,concept,score,full_score,time_access',
      's,m,e,q1,a;b,2,4,2018-01-02 03:04:05,',
      's,m,e,q2,n.a.,1,1,2018/1/1 3:04,',
      's,m,e,n.a.,n.a.,80,n.a.,,',
      's,m,e,q3,a,1,n.a.,,',
      's,m,e,q4,a,0,1,,',
    ],
    ['s|q2||1|1|2018-01-01T03:04:00Z', 's|q4|a|0|1|', 's|q1|a;b|2|4|2018-01-02T03:04:05Z'],
  ],
  [
    'assistments2009',
    [
      'order_id,user_id,assistment_id,problem_id,correct,ms_first_response,skill_id,skill_name',
      '20,1,5,7,1,1500,1.0,Area',
      '10,1,5,8,0,-5,,',
      '20,1,5,7,1,1500,1.0,Area',
      '30,1,5,7,1,1500,1.0,Area',
      '20,1.0,5,7,1,1500,2.0,',
    ],
    ['1|8||0|1|', '1|7|Area;2|1|1|1.5', '1|7|Area|1|1|1.5'],
  ],
  [
    'assistments2009',
    [
      'order_id,user_id,assistment_id,problem_id,correct,skill_id,skill_name',
      '1,1,5,7,1,1_13,Area',
      '2,1,5,8,1,1,Area',
    ],
    ['1|7|1;13|1|1', '1|8|1|1|1'],
  ],
  [
    'assistments2012',
    [
      'problem_log_id,skill,problem_id,user_id,start_time,correct,actions,ms_first_response,skill_id,Average_confidence(BORED)',
      '1,,7,1,2012-09-28 15:11:27,0.25,"--- \n- - ""start""\n",2500,,0.44',
    ],
    ['1|7||0.25|1|2012-09-28T15:11:27Z|2.5|0.44'],
  ],
  [
    'assistments2015',
    ['user_id,log_id,sequence_id,correct', '1,9,70,1', '1,8,70,0.5'],
    ['1||70|0.5|1', '1||70|1|1'],
  ],
  [
    'assistments2017',
    [
      'ITEST_id,skill,problemId,assistmentId,startTime,timeTaken,correct,confidence(CONFUSED)',
      '1,noskill,7,7,86401,4,1,0.5',
    ],
    ['1|7||1|1|1970-01-02T00:00:01Z|4|0.5'],
  ],
  [
    'datashop',
    [
      'Anon Student Id\tProblem Name\tStep Name\tStep Duration (sec)\tFirst Attempt\tKC (Single-KC)\tKC (Mine)',
      's\tP\tx=1\t.\thint\tall\ta; b~~c',
      's\tP\ty\t3\tcorrect\tall\t',
      's\tP\tz\t3\tunknown\tall\t',
    ],
    ['s|P / x=1|a\\; b;c|0|1|', 's|P / y||1|1|3'],
  ],
  [
    'junyi2019',
    [
      'timestamp_TW,uuid,ucid,upid,problem_number,is_correct',
      '2019-05-26 21:00:00 UTC,u,c,p2,2,False',
      '2019-05-26 21:00:00 UTC,u,c,p1,1,True',
    ],
    ['u|p1|c|1|1|2019-05-26T21:00:00.001Z', 'u|p2|c|0|1|2019-05-26T21:00:00.002Z'],
  ],
  [
    'pybkt',
    ['order_id,user_id,skill_name,correct', '2,u,a;b,1', '1,u,c,0', '1,u,d,0', '3,u,c,-1'],
    ['u||c|0|1', 'u||d|0|1', 'u||a\\;b|1|1'],
  ],
  [
    'pykt',
    [
      'fold,uid,questions,concepts,responses,selectmasks',
      '0,u,"1,1,2,-1","5,6,5_7,-1","1,1,0,-1","1,1,1,-1"',
      '0,u,"2,3","5,5","0,1","-1,1"',
    ],
    ['u|1|5;6|1|1', 'u|2|5;7|0|1', 'u|3|5|1|1'],
  ],
  ['sequences', ['2', '5,6,', '1,0,', '1', '1,', '1,'], ['1||5|1|1', '1||6|0|1', '2||1|1|1']],
  [
    'sequences',
    ['0,77', '4,4,4', '1,0,1', '1,1,1', '1,78', '4,4', '0,1', '0,1'],
    ['77|4|1;0|1|1', '77|4|1|1|1', '78|4|0|0|1', '78|4|1|1|1'],
  ],
  [
    'sequences',
    ['u,2', 'NA', 'a_b,a', '0,1', '1000,2000', 'NA'],
    ['u||a;b|0|1|1970-01-01T00:00:01Z', 'u||a|1|1|1970-01-01T00:00:02Z'],
  ],
  [
    'moodle',
    [
      'Last name,First name,Email address,Status,Started,Grade/3.00,Q. 1 /1.00,Q. 2 /2.00',
      'A,B,a@example.org,Finished,1 March 2021  3:35 AM,2.00,-,2.00',
      'C,D,c@example.org,In progress,1 March 2021  3:35 AM,-,1.00,-',
      'E,F,e@example.org,Finished,2 March 2021  3:35 PM,-,0.50,Requires grading',
      'Overall average,,,,,2.00,0.50,2.00',
    ],
    ['a@example.org|Q. 2||2|2|2021-03-01T03:35Z', 'e@example.org|Q. 1||0.5|1|2021-03-02T15:35Z'],
  ],
  [
    'canvas',
    [
      'Student,ID,SIS Login ID,Section,Lab (11),Exam (12),Final Score (2020)',
      ',,,,Manual Posting,,',
      '    Points Possible,,,,10.00,20.00,(read only)',
      '"A, B",41,a,S,7.50,EX,75',
      '"C, D",42,c,S,N/A,20.00,100',
      '"Student, Test",43,t,S,1.00,1.00,5',
    ],
    ['41|Lab (11)||7.5|10', '42|Exam (12)||20|20'],
  ],
  [
    'gradebook',
    [
      'Name,Age,Quiz (10),Essay /20,Oral,Grade,Total',
      'Ann,17,7,absent,80%,3,7',
      'Ben,16,,15,50%,2,15',
      'Average,16.5,7,15,65%,2.5,11',
    ],
    ['Ann|Quiz||7|10', 'Ann|Oral||80|100', 'Ben|Essay||15|20', 'Ben|Oral||50|100'],
  ],
  [
    'gradebook',
    ['First name,Last name,T1,T2', 'Max points,,4,8', 'Max,Ode,1,2'],
    ['Max Ode|T1||1|4', 'Max Ode|T2||2|8'],
  ],
  [
    'table',
    ['student,question,skill,correct', 'a,q,x,1', 'a,q,y,1', 'a,q,x,1'],
    ['a|q|x;y|1|1', 'a|q|x|1|1'],
  ],
])('%s', async (format, content, lines) => {
  expect(await load(content)).toMatchObject({ format, lines });
  expect((await load(content, { format })).lines).toEqual(lines);
});

test('a long table with unknown names is not taken for a gradebook', async () => {
  const rows = (learnerOf) => [
    'student,Aufgabe,Punkte',
    ...Array.from({ length: 400 }, (_, i) => `s${learnerOf(i)},1,0`),
  ];
  await expect(load(rows((i) => i >> 2))).rejects.toThrow('--map score=COLUMN');
  await expect(load(rows((i) => i % 100))).rejects.toThrow('Learners have several rows');
});

test('the questions of several Moodle quizzes stay apart', async () => {
  const quiz = 'Email address,Q. 1 /1.00\na@example.org,1.00';
  const { log } = await loadPath(folderOf({ 'one.csv': quiz, 'two.csv': quiz }));
  expect(log.questions.map(({ item }) => item)).toEqual(['one Q. 1', 'two Q. 1']);
});

test('EdNet joins its questions', async () => {
  const header = 'timestamp,solving_id,question_id,user_answer,elapsed_time';
  const folder = folderOf({
    'KT1/u2.csv': [header, '1000,1,q1,a,2000', '2000,2,q2,,2000'],
    'KT1/u10.csv': [header, '1000,1,q2,a,500', '2000,2,q9,a,500'],
    'contents/questions.csv': ['question_id,correct_answer,tags', 'q1,a,3;4', 'q2,b,-1'],
  });
  for (const path of [folder, join(folder, 'KT1')]) {
    expect(await loadPath(path)).toMatchObject({
      lines: ['u2|q1|3;4|1|1|1970-01-01T00:00:01Z|2', 'u10|q2||0|1|1970-01-01T00:00:01Z|0.5'],
      dropped: { 'no score': 1, 'unknown question': 1 },
    });
  }
});

test('Eedi joins leaves and times, and says when times are missing', async () => {
  const answers = ['QuestionId,UserId,AnswerId,IsCorrect', '1,5,11,1', '1,5,10,0'];
  const folder = folderOf({
    'train_data/train_task_3_4.csv': answers,
    'metadata/subject_metadata.csv': [
      'SubjectId,Name,ParentId',
      '3,Maths,NULL',
      '4,Angles,3',
      '5,Other,3',
      '6,Other,4',
    ],
    'metadata/question_metadata_task_1_2.csv': ['QuestionId,SubjectId', '1,[3]'],
    'metadata/question_metadata_task_3_4.csv': ['QuestionId,SubjectId', '1,"[3, 4, 5]"'],
    'metadata/answer_metadata_task_3_4.csv': [
      'AnswerId,DateAnswered',
      '10.0,2020-01-01',
      '11.0,2020-01-02',
      ',2020-01-03',
    ],
  });
  expect((await loadPath(join(folder, 'train_data'))).lines).toEqual([
    '5|1|Angles;Other (5)|0|1|2020-01-01',
    '5|1|Angles;Other (5)|1|1|2020-01-02',
  ]);
  expect((await load(answers)).notes.join()).toContain('not known to be the order');
});

test('Junyi 2015 joins its topics', async () => {
  const folder = folderOf({
    'junyi_Exercise_table.csv': ['name,topic', 'add_1,sums'],
    'junyi_ProblemLog_original.csv': [
      'user_id,exercise,problem_number,time_done,time_taken,correct',
      '1,add_1,1,1420714810324490,4,true',
    ],
  });
  expect((await loadPath(folder)).lines).toEqual(['1|add_1|sums|1|1|2015-01-08T11:00:10.324Z|4']);
});

test('xAPI statements, in a file and one by one', async () => {
  const base = {
    actor: { mbox: 'mailto:a@example.org' },
    verb: { id: 'urn:answered' },
    object: { id: 'urn:q' },
  };
  const statements = [
    {
      ...base,
      id: 's1',
      timestamp: '2024-01-01T01:00:00+01:00',
      result: { score: { raw: 4, min: 1, max: 5 }, duration: 'PT1M2.5S' },
      context: { contextActivities: { parent: [{ id: 'urn:quiz' }] } },
    },
    {
      ...base,
      actor: { account: { name: 'b', homePage: 'https://example.org/' } },
      result: { success: false },
    },
    base,
  ];
  for (const content of [
    JSON.stringify({ statements }, null, 2),
    statements.map((one) => JSON.stringify(one)),
  ]) {
    expect(await load(content, {}, 'x.json')).toMatchObject({
      lines: ['a@example.org|urn:q|urn:quiz|3|4|2024-01-01|62.5', 'b@example.org|urn:q||0|1||'],
      dropped: { 'no score': 1 },
    });
  }
  expect(statements.map(answerOfStatement)).toEqual([
    {
      id: 's1',
      learner: 'a@example.org',
      item: 'urn:q',
      concepts: ['urn:quiz'],
      score: 3,
      maxScore: 4,
      time: Date.UTC(2024, 0),
      duration: 62.5,
    },
    { learner: 'b@example.org', item: 'urn:q', concepts: [], score: 0, maxScore: 1 },
    undefined,
  ]);
  expect(() => answerOfStatement(7)).toThrow('needs a verb');
});

test("a gradebook's totals are no items, and its time can be mapped or left out", async () => {
  const book = ['Student;Date;Abgabe;A;B;Summe;Quiz total', 'x;2024-01-31;2024-02-01;1;2;3;3'];
  const linesWith = async (time) => (await load(book, { maxScore: 5, map: { time } })).lines;
  expect(await linesWith('')).toEqual(['x|A||1|5', 'x|B||2|5']);
  expect(await linesWith('Abgabe')).toEqual(['x|A||1|5|2024-02-01', 'x|B||2|5|2024-02-01']);
});
