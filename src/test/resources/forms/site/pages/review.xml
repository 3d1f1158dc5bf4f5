<page>
  <param name="token"/>
  <data source="invitation" required="true"/>
  <form redirect="/thanks/{invitation_id}">
    <repeat name="ratings">
      <field name="stars" min="1" max="5"/>
      <field name="reason"/>
    </repeat>
    <execute rows="one" message="link.used" status="410">
      <sql>UPDATE invitation SET used = :now WHERE token = :token AND used IS NULL</sql>
    </execute>
    <check into="invitation_id recipe_id">
      <sql>SELECT id AS invitation_id, recipe_id FROM invitation WHERE token = :token</sql>
    </check>
    <check each="ratings" field="stars" message="stage.unknown">
      <sql>SELECT 1 FROM stage WHERE id = :index AND recipe_id = :recipe_id</sql>
    </check>
    <refuse each="ratings" if="stars = 1 2" unless="reason" field="reason" message="reason.needed"/>
    <insert record="rating" each="ratings">
      <set name="invitation_id" from="invitation_id"/><set name="stage_id" from="index"/>
    </insert>
    <check rows="none" field="ratings[{id}].stars" message="stage.unrated">
      <sql>SELECT id, text FROM stage s WHERE recipe_id = :recipe_id AND NOT EXISTS
             (SELECT 1 FROM rating WHERE stage_id = s.id AND invitation_id = :invitation_id)</sql>
    </check>
  </form>
</page>
