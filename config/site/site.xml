<?xml-model href="../../src/main/resources/schema/site.xsd"?>
<site name="Platen" languages="en fr" stylesheet="xsl/layout.xsl">
  <setting name="refresh">curl -X POST localhost:8081/actuator/refresh</setting>

  <route path="/journal/{id}" page="pages/journal/entry.xml"/>
  <route path="/journal/notes/{id}" page="pages/journal/markdown-entry.xml"/>
  <redirect path="/blog/{id}" to="/journal/{id}"/>

  <source name="typefaces" ttl="5m">
    <sql>SELECT name, kind, released FROM typefaces ORDER BY released, name</sql>
  </source>
  <source name="journal">
    <files glob="data/journal/*.{xml,md}" order-by="date" descending="true">
      <column name="date" select="/entry/@date | /article/meta/date"/>
      <column name="en" select="/entry/title[lang('en')] | /article/meta/title"/>
      <column name="fr" select="/entry/title[lang('fr')]"/>
    </files>
  </source>
  <source name="journal-hits">
    <search glob="data/journal/*.{xml,md}" text="/entry/p | /article/body" query="{q}">
      <column name="date" select="/entry/@date | /article/meta/date"/>
      <column name="en" select="/entry/title[lang('en')] | /article/meta/title" weight="3"/>
      <column name="fr" select="/entry/title[lang('fr')]" weight="3"/>
    </search>
  </source>

  <!-- The survey application. Every query for an administrator is restricted to :user, which no request can set. -->
  <accounts sign-in="/account/sign-in" sign-up="true"/>

  <route path="/surveys/{id}" page="pages/surveys/results.xml"/>
  <route path="/surveys/{id}/respondents" page="pages/surveys/respondents.xml"/>
  <route path="/surveys/{id}/settings" page="pages/surveys/settings.xml"/>
  <route path="/surveys/{id}/answers.csv" page="pages/surveys/answers-csv.xml"/>
  <route path="/surveys/{id}/respondents.csv" page="pages/surveys/respondents-csv.xml"/>
  <route path="/surveys/{id}/links.csv" page="pages/surveys/links-csv.xml"/>
  <route path="/answer/{token}" page="pages/surveys/answer.xml"/>

  <source name="assessments">
    <sql>
      SELECT a.id, a.title, a.kind, a.accepting,
             (SELECT COUNT(*) FROM respondent WHERE assessment_id = a.id) AS invited,
             (SELECT COUNT(answered) FROM respondent WHERE assessment_id = a.id) AS answered
      FROM assessment a WHERE a.owner = :user ORDER BY a.created DESC, a.id DESC
    </sql>
  </source>
  <source name="assessment">
    <sql>
      SELECT a.id, a.version, a.title, a.kind, a.accepting,
             (SELECT COUNT(*) FROM respondent WHERE assessment_id = a.id) AS invited,
             (SELECT COUNT(answered) FROM respondent WHERE assessment_id = a.id) AS answered,
             (SELECT SUM(points) FROM element WHERE assessment_id = a.id) AS points
      FROM assessment a WHERE a.id = :id AND a.owner = :user
    </sql>
  </source>
  <source name="respondents">
    <sql>
      SELECT r.id, r.name, r.token, r.answered, r.score FROM assessment a JOIN respondent r ON r.assessment_id = a.id
      WHERE a.id = :id AND a.owner = :user ORDER BY r.name, r.id
    </sql>
  </source>
  <source name="links">
    <sql>
      SELECT r.name, CONCAT('/answer/', r.token) AS link FROM assessment a JOIN respondent r ON r.assessment_id = a.id
      WHERE a.id = :id AND a.owner = :user AND r.answered IS NULL ORDER BY r.name, r.id
    </sql>
  </source>
  <source name="scores">
    <sql>
      SELECT r.score, COUNT(*) AS n FROM assessment a JOIN respondent r ON r.assessment_id = a.id
      WHERE a.id = :id AND a.owner = :user AND r.score IS NOT NULL GROUP BY r.score ORDER BY r.score DESC
    </sql>
  </source>
  <!-- Here and in "questions", only an element's first row has its prompt, which may be long. -->
  <source name="tallies">
    <sql>
      SELECT e.id, e.type, e.mandatory, e.points, e.steps, c.label, c.correct,
             CASE WHEN COALESCE(c.position, 1) = 1 THEN e.prompt END AS prompt,
             (SELECT COUNT(*) FROM response WHERE choice_id = c.id) AS n
      FROM assessment a JOIN element e ON e.assessment_id = a.id LEFT JOIN choice c ON c.element_id = e.id
      WHERE a.id = :id AND a.owner = :user ORDER BY e.position, c.position
    </sql>
  </source>
  <source name="ratings">
    <sql>
      SELECT r.element_id, r.rating, COUNT(*) AS n
      FROM assessment a JOIN element e ON e.assessment_id = a.id JOIN response r ON r.element_id = e.id
      WHERE a.id = :id AND a.owner = :user AND e.type IN ('scale', 'free') GROUP BY r.element_id, r.rating
    </sql>
  </source>
  <source name="comments">
    <sql>
      SELECT r.element_id, r.comment, (SELECT name FROM respondent WHERE id = r.respondent_id) AS name
      FROM assessment a JOIN element e ON e.assessment_id = a.id JOIN response r ON r.element_id = e.id
      WHERE a.id = :id AND a.owner = :user AND e.type = 'free' ORDER BY e.position, r.id
    </sql>
  </source>
  <source name="answers">
    <sql>
      SELECT p.name, p.answered, q.question_number, e.prompt, c.label, r.rating, r.comment
      FROM (
        SELECT e.id, ROW_NUMBER() OVER (ORDER BY e.position) AS question_number
        FROM assessment a JOIN element e ON e.assessment_id = a.id WHERE a.id = :id AND a.owner = :user AND e.type != 'text'
      ) q JOIN element e ON e.id = q.id JOIN response r ON r.element_id = e.id
      JOIN respondent p ON p.id = r.respondent_id LEFT JOIN choice c ON c.id = r.choice_id
      ORDER BY p.name, p.id, q.question_number, c.position
    </sql>
  </source>
  <source name="actions">
    <sql>SELECT happened, action, subject, detail FROM administrator_action WHERE owner = :user ORDER BY happened DESC, id DESC</sql>
  </source>

  <!-- For respondents. Each link is read a few times only, so nothing is cached; and choice.correct is never selected. -->
  <source name="invitation" ttl="0">
    <sql>
      SELECT r.name, r.answered, a.title, a.accepting, o.display_name
      FROM respondent r JOIN assessment a ON a.id = r.assessment_id LEFT JOIN administrator o ON o.account_id = a.owner
      WHERE r.token = :token
    </sql>
  </source>
  <source name="questions" ttl="0">
    <sql>
      SELECT e.id, e.type, e.mandatory, e.points, e.steps, c.id AS choice_id, c.label,
             CASE WHEN COALESCE(c.position, 1) = 1 THEN e.prompt END AS prompt
      FROM respondent r JOIN element e ON e.assessment_id = r.assessment_id LEFT JOIN choice c ON c.element_id = e.id
      WHERE r.token = :token ORDER BY e.position, c.position
    </sql>
  </source>
</site>
