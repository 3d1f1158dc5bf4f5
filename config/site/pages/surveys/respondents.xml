<!-- Each form first checks that the user owns the assessment. -->
<page roles="signed-in" stylesheet="xsl/surveys/respondents.xsl xsl/layout.xsl">
  <param name="id" type="integer"/>
  <param name="p" type="integer" min="1" default="1"/>
  <param name="added" type="integer" min="0"/>
  <data source="assessment" required="true"/>
  <data source="respondents" page="p" size="100"/>

  <form name="invite" redirect="/surveys/{id}/respondents?added={added_count}" invalidates="assessments assessment respondents actions">
    <field name="name" split="\n" max="200" required="true"/>
    <check into="title" status="404"><sql>SELECT title FROM assessment WHERE id = :id AND owner = :user</sql></check>
    <!-- The update locks the assessment, so that concurrent posts cannot invite one name twice. -->
    <execute rows="one" status="409" message="respondents.closed">
      <sql>UPDATE assessment SET accepting = TRUE WHERE id = :id AND accepting</sql>
    </execute>
    <check into="previous_count"><sql>SELECT COUNT(*) AS previous_count FROM respondent WHERE assessment_id = :id</sql></check>
    <execute each="name" key="respondent">
      <sql>
        INSERT INTO respondent (id, assessment_id, name, token)
        SELECT :respondent_id, id, :name, :new_token FROM assessment
        WHERE id = :id AND NOT EXISTS (SELECT 1 FROM respondent WHERE assessment_id = :id AND name = :name)
      </sql>
    </execute>
    <check into="added_count">
      <sql>SELECT COUNT(*) - :previous_count AS added_count FROM respondent WHERE assessment_id = :id</sql>
    </check>
    <insert record="administrator_action" if="added_count">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="invited"/><set name="subject" from="title"/><set name="detail" from="added_count"/>
    </insert>
  </form>

  <form name="withdraw" redirect="/surveys/{id}/respondents?p={p}" invalidates="assessments assessment respondents actions">
    <field name="respondent" type="integer" required="true"/>
    <check into="title" status="404"><sql>SELECT title FROM assessment WHERE id = :id AND owner = :user</sql></check>
    <check into="respondent_name" status="404">
      <sql>SELECT name AS respondent_name FROM respondent WHERE id = :respondent AND assessment_id = :id</sql>
    </check>
    <delete record="respondent" status="409" message="respondents.already-answered">
      <where name="id" from="respondent"/><where name="assessment_id" from="id"/><where name="answered"/>
    </delete>
    <insert record="administrator_action">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="withdrew"/><set name="subject" from="title"/><set name="detail" from="respondent_name"/>
    </insert>
  </form>

  <content>
    <overview/>
    <invitation-result/>
    <post form="withdraw" id="withdraw"/>
    <post form="invite" class="panel">
      <field name="name" label="respondents.names" rows="3"/>
      <button string="respondents.invite"/>
    </post>
    <respondents/>
    <form-support/>
    <script type="module" src="/links.js"/>
  </content>
</page>
