<page roles="signed-in" stylesheet="xsl/surveys/settings.xsl xsl/layout.xsl">
  <param name="id" type="integer"/>
  <data source="assessment" required="true"/>

  <form name="change" redirect="/surveys/{id}" invalidates="assessments assessment actions">
    <field name="title"/>
    <field name="accepting"/>
    <field name="version"/>
    <!-- The titles are compared as bytes, because the collation ignores case. -->
    <check into="previous_title was_accepting renamed" status="404">
      <sql vendor="h2">
        SELECT title AS previous_title, accepting AS was_accepting, STRINGTOUTF8(title) != STRINGTOUTF8(:title) AS renamed
        FROM assessment WHERE id = :id AND owner = :user
      </sql>
      <sql vendor="mysql">
        SELECT title AS previous_title, accepting AS was_accepting, CAST(title AS BINARY) != CAST(:title AS BINARY) AS renamed
        FROM assessment WHERE id = :id AND owner = :user
      </sql>
    </check>
    <update record="assessment"><where name="id" from="id"/><where name="owner" from="user"/></update>
    <insert record="administrator_action" if="renamed" as="rename_action_id">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="renamed"/><set name="subject" from="title"/><set name="detail" from="previous_title"/>
    </insert>
    <insert record="administrator_action" if="was_accepting" unless="accepting" as="close_action_id">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="closed"/><set name="subject" from="title"/>
    </insert>
    <insert record="administrator_action" if="accepting" unless="was_accepting" as="reopen_action_id">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="reopened"/><set name="subject" from="title"/>
    </insert>
  </form>

  <!-- One statement deletes every answer too, and there may be millions. -->
  <form name="delete" redirect="/surveys" timeout="10m">
    <field name="sure" type="boolean" required="true"/>
    <check into="title" status="404"><sql>SELECT title FROM assessment WHERE id = :id AND owner = :user</sql></check>
    <delete record="assessment" if="sure"><where name="id" from="id"/><where name="owner" from="user"/></delete>
    <insert record="administrator_action">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="deleted"/><set name="subject" from="title"/>
    </insert>
  </form>

  <content>
    <overview/>
    <post form="change" class="panel narrow">
      <field name="title" label="wizard.name" column="title"/>
      <field name="accepting" label="settings.accepting" column="accepting"/>
      <version/>
      <button string="settings.save"/>
    </post>
    <h2 string="settings.copy"/>
    <p string="settings.copy.text"/>
    <p><copy-link/></p>
    <h2 string="settings.delete"/>
    <post form="delete" class="narrow">
      <field name="sure" label="settings.sure"/>
      <button class="quiet" string="settings.delete"/>
    </post>
  </content>
</page>
