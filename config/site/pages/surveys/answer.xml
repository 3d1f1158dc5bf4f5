<!-- A respondent's link. Opening it changes nothing; the first step of the post consumes it. -->
<page stylesheet="xsl/surveys/answer.xsl xsl/layout.xsl">
  <param name="token"/>
  <data source="invitation" required="true"/>
  <data source="questions"/>

  <form invalidates="assessments assessment respondents scores tallies ratings comments">
    <!-- An item's index is the id of the element that it answers. -->
    <repeat name="answers" max="200">
      <field name="choice_id" multiple="true"/>
      <field name="rating" min="1"/>
      <field name="comment"/>
    </repeat>

    <execute rows="one" status="410" message="answer.used">
      <sql>UPDATE respondent SET answered = :now WHERE token = :token AND answered IS NULL</sql>
    </execute>
    <check into="respondent_id assessment_id" status="410" message="answer.closed">
      <sql>
        SELECT r.id AS respondent_id, r.assessment_id FROM respondent r JOIN assessment a ON a.id = r.assessment_id
        WHERE r.token = :token AND a.accepting
      </sql>
    </check>
    <check each="answers" into="element_id">
      <sql>SELECT id AS element_id FROM element WHERE id = :index AND assessment_id = :assessment_id</sql>
    </check>

    <insert record="response" each="choice_id">
      <set name="respondent_id" from="respondent_id"/><set name="element_id" from="element_id"/>
    </insert>
    <insert record="response" each="answers" if="rating" as="rating_id">
      <set name="respondent_id" from="respondent_id"/><set name="element_id" from="element_id"/>
      <set name="choice_id"/><set name="comment"/>
    </insert>
    <insert record="response" each="answers" if="comment" as="comment_id">
      <set name="respondent_id" from="respondent_id"/><set name="element_id" from="element_id"/>
      <set name="choice_id"/><set name="rating"/>
    </insert>

    <!-- Each stored answer must match its question; otherwise the transaction rolls back and the link stays valid. -->
    <check rows="none" field="answers[{id}].comment" message="answer.unfit">
      <sql>
        SELECT e.id FROM response r JOIN element e ON e.id = r.element_id
        LEFT JOIN choice c ON c.id = r.choice_id AND c.element_id = e.id
        WHERE r.respondent_id = :respondent_id GROUP BY e.id, e.type
        HAVING COUNT(*) > 1 AND e.type != 'several' OR COUNT(*) != COUNT(
          CASE e.type WHEN 'free' THEN CHAR_LENGTH(r.comment) WHEN 'scale' THEN CASE WHEN r.rating &lt;= e.steps THEN 1 END ELSE c.id END)
      </sql>
    </check>
    <!-- The next two queries group a UNION ALL, which reads each row once. H2 would rerun an IN subquery for each row. -->
    <check rows="none" field="answers[{id}].comment" message="answer.required">
      <sql>
        SELECT id FROM (
          SELECT id, 0 AS answered FROM element WHERE assessment_id = :assessment_id AND mandatory AND type != 'text'
          UNION ALL
          SELECT element_id, 1 FROM response WHERE respondent_id = :respondent_id
        ) entries GROUP BY id HAVING MAX(answered) = 0
      </sql>
    </check>

    <!-- A question's error count is its correct choices, less those that were picked, plus the wrong ones picked. -->
    <check into="score">
      <sql>
        SELECT COALESCE(SUM(points), 0) AS score FROM (
          SELECT MAX(points) AS points FROM (
            SELECT e.id, e.points, CASE WHEN c.correct THEN 1 ELSE 0 END AS error_count
            FROM element e LEFT JOIN choice c ON c.element_id = e.id WHERE e.assessment_id = :assessment_id
            UNION ALL
            SELECT r.element_id, 0, CASE WHEN c.correct THEN -1 ELSE 1 END
            FROM response r JOIN choice c ON c.id = r.choice_id WHERE r.respondent_id = :respondent_id
          ) entries GROUP BY id HAVING SUM(error_count) = 0
        ) correct_questions
      </sql>
    </check>
    <execute>
      <sql>
        UPDATE respondent SET score = :score
        WHERE id = :respondent_id AND assessment_id IN (SELECT id FROM assessment WHERE id = :assessment_id AND kind = 'test')
      </sql>
    </execute>
  </form>

  <content class="bare"><questionnaire/></content>
</page>
