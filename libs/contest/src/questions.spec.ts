import { expect, it } from '@jest/globals';
import { questionsFor } from './questions.js';

// Marks can be compared only while a seed keeps its questions. whole-quiz.spec.ts checks that these are sound.
it('asks the same questions for a seed, on every machine and in every release', () => {
  expect(
    questionsFor('1', 15).map(
      ({ moves, outcome, keeping }) => `${moves.join('')} ${outcome} ${keeping.join('')}`,
    ),
  ).toEqual([
    '425 draw 6',
    '42565455444522224566 draw 6',
    '4256545544452222456662731777771 draw 1',
    '6174546321132 win 23',
    '6174546321132216117 win 23567',
    '574344533554477335737741566666622 win 1',
    '5743445 win 34',
    '57434453355447733 win 5',
    '4623243244246666245577211161117337337 win 7',
    '344555 draw 3457',
    '344555436466525223 win 13',
    '4621534544332122334655241123777666 win 156',
    '4623243 win 34',
    '46232432442466662455772 win 1367',
    '25246542555225666333334324441 win 1',
  ]);
});

it('passes over a position that it has seen, and a plain one while a fifth are plain', () => {
  expect(questionsFor('6', 12).map(({ moves }) => moves.join(''))).toEqual([
    '',
    '35442154455122245115242667',
    '3544215445512224511524266766',
    '7',
    '4623364662443225476242',
    '46644246742762112466221777715155',
    '4664',
    '25526171611242245',
    '4623364662443225476242617777',
    '463',
    '42244422566626453',
    '4224442256662645355663525733',
  ]);
});
