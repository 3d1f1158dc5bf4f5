<page roles="signed-in">
  <param name="id" type="integer"/>
  <csv source="respondents" filename="respondents-{id}.csv" required="true">
    <column name="name" label="respondents.name"/>
    <column name="answered" label="respondents.answered"/>
    <column name="score" label="respondents.score"/>
  </csv>
</page>
