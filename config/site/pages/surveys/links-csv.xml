<page roles="signed-in">
  <param name="id" type="integer"/>
  <csv source="links" filename="links-{id}.csv" required="true">
    <column name="name" label="respondents.name"/>
    <column name="link" label="respondents.link" url="true"/>
  </csv>
</page>
