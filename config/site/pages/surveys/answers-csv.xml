<page roles="signed-in">
  <param name="id" type="integer"/>
  <csv source="answers" filename="answers-{id}.csv" required="true">
    <column name="name" label="respondents.name"/>
    <column name="answered" label="respondents.answered"/>
    <column name="question_number" label="csv.number"/>
    <column name="prompt" label="csv.question"/>
    <column name="label" label="csv.choice"/>
    <column name="rating" label="csv.rating"/>
    <column name="comment" label="csv.comment"/>
  </csv>
</page>
